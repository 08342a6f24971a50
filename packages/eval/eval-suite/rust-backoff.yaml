language: Rust
title: Back off exponentially, up to a minute
files:
  Cargo.toml: |
    [package]
    name = "retry"
    version = "0.1.0"
    edition = "2021"
  src/lib.rs: |
    use std::time::Duration;

    /// How long to wait before a retry. The first retry is number 0.
    pub fn delay(_retry: u32) -> Duration {
        Duration::from_millis(250)
    }
edits:
  - path: src/lib.rs
    replace: |
      pub fn delay(_retry: u32) -> Duration {
          Duration::from_millis(250)
    with: |
      pub fn delay(retry: u32) -> Duration {
          let factor = 1u64.checked_shl(retry).unwrap_or(u64::MAX);
          Duration::from_millis(factor.saturating_mul(250).min(60_000))
expected: []
rejected:
  - path: src/lib.rs
    code: let factor =
    category: correctness
    contextNeeded: diff
    comment: The shift or the multiplication overflows after many retries.
