// Apart from the schema, so that a program's help can use it without loading the pipeline.
export const LONGEST_TIMEOUT_SECONDS = 86_400;
