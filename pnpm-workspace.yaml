packages:
  - packages/*
  - apps/*
  - examples
  - scripts

allowBuilds:
  # Only its WebAssembly is used.
  "@tree-sitter-grammars/tree-sitter-kotlin": false
  esbuild: true
  node: true

# LangSmith's optional peers differ from package to package, which would make pnpm install one
# copy of LangChain for each mix. Nothing here uses LangSmith.
overrides:
  "langsmith>@opentelemetry/api": "-"
  "langsmith>@opentelemetry/exporter-trace-otlp-proto": "-"
  "langsmith>@opentelemetry/sdk-trace-base": "-"
  "langsmith>openai": "-"
  "langsmith>ws": "-"
  # The grammar lists a tool of its maintainers as a dependency.
  "@tree-sitter-grammars/tree-sitter-kotlin>npm-check-updates": "-"

# Lets the scripts set variables the same way on Windows.
shellEmulator: true
