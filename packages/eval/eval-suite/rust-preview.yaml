language: Rust
title: Shorten long messages in the inbox
files:
  Cargo.toml: |
    [package]
    name = "inbox"
    version = "0.1.0"
    edition = "2021"
  src/lib.rs: |
    pub struct Message {
        pub sender: String,
        pub body: String,
    }

    pub fn inbox_line(message: &Message) -> String {
        format!("{}: {}", message.sender, message.body)
    }
edits:
  - path: src/lib.rs
    replace: |
      pub fn inbox_line(message: &Message) -> String {
          format!("{}: {}", message.sender, message.body)
    with: |
      const PREVIEW_LENGTH: usize = 40;

      fn preview(body: &str) -> String {
          if body.len() <= PREVIEW_LENGTH {
              return body.to_string();
          }
          format!("{}...", &body[..PREVIEW_LENGTH])
      }

      pub fn inbox_line(message: &Message) -> String {
          format!("{}: {}", message.sender, preview(&message.body))
expected:
  - path: src/lib.rs
    code: "&body[..PREVIEW_LENGTH]"
    category: correctness
    contextNeeded: diff
    comment: The slice counts bytes, so it panics when byte 40 falls inside a multi-byte character. Cut at a character boundary.
