packages:
  - packages/*
  - apps/*
  - examples

allowBuilds:
  esbuild: true
  node: true
