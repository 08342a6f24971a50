# Revtrace reads this file from a change's base revision. Every key is optional.

# The least severe finding that fails the review: critical, high, medium, low or never.
failOn: high

# US dollars for one review.
maxCost: 2

# Paths that no model sees.
# ignore: [fixtures/, "*.snap"]

# Paths that always get a full review, with no hint from the cache.
# sensitive: [src/auth/]

# instructions:
#   - paths: [src/billing/]
#     text: Money is counted in whole cents, never in floats.
