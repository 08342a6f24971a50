failOn: medium
minSeverity: medium
effort: medium
etrace: pattern
provider: openai-compatible
model: configured
contextWindow: 64000
stageModels:
  verify: careful
  security: { provider: openai-compatible, model: wary, contextWindow: 50000 }
maxCost: 0.5
maxTokens: 90000
maxRetries: 2
concurrency: 3
timeout: 40
ignore: [fixtures/]
sensitive: [src/auth/]
instructions:
  - paths: [cart.py]
    text: Money is counted in whole cents.
lenses:
  - name: wording
    instructions: Messages say what to do next.
checks:
  - { name: house_style, format: rdjson, command: "echo '{\"diagnostics\":[]}'" }
checkTimeout: 30
