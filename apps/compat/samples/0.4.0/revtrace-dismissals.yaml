# Findings that this team has dismissed. Add one with `revtrace dismiss ID --reason TEXT`.
# Edit a reason or delete an entry as you like.

version: 1
dismissals:
  - id: 2e08dbe7a6f9
    reason: A cart always has an item.
    title: An empty cart divides by zero
    path: cart.py
    line: 6
    side: new
    severity: medium
    category: correctness
    pattern: zero_division
    code: "    return total(items) / len(items)"
    site: c3872b4510be-12ae12ae12ae-x-1-1-4f53
  - id: 2e08dbe7a6f9
    reason: A cart always has an item.
    title: An empty cart divides by zero
    path: cart.py
    line: 5
    side: new
    severity: medium
    category: correctness
    pattern: zero_division
    code: "def average(items):"
    site: 2b4510be12ae-675a12ae12ae-x-1-1-4f53
