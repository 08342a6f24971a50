/** One store's tables. Version N is what its first N steps make, so steps are only ever added. */
export interface Schema {
  component: string;
  steps: readonly string[];
}

export type Query = <Row>(text: string, values?: unknown[]) => Promise<Row[]>;

/** "Revtrace" in ASCII. */
const LOCK_KEY = "5937281874284471141";

const LEDGER = `
  DO $$ BEGIN
    -- IF NOT EXISTS would need the right to create a schema that an administrator already made.
    IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'revtrace') THEN
      CREATE SCHEMA revtrace;
    END IF;
  END $$;
  CREATE TABLE IF NOT EXISTS revtrace.migrations (
    component text NOT NULL,
    version integer NOT NULL,
    applied_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (component, version)
  )`;

/**
 * Brings a schema up to date, all or nothing. `query` runs on one connection, which the caller
 * discards on failure. The migration libraries hold a session's lock, which a transaction pooler
 * would hand to another client; this one ends with its transaction.
 */
export async function migrate(query: Query, schema: Schema): Promise<void> {
  if ((await readVersion(query, schema)) === schema.steps.length) return;
  await query(`
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '10s';
    SELECT pg_advisory_xact_lock(${LOCK_KEY})`);
  const found = await readVersion(query, schema);
  for (const [index, step] of schema.steps.entries()) {
    if (index < found) continue;
    if (index === 0) await query(LEDGER);
    await query(step);
    await query("INSERT INTO revtrace.migrations (component, version) VALUES ($1, $2)", [
      schema.component,
      index + 1,
    ]);
  }
  await query("COMMIT");
}

async function readVersion(query: Query, { component, steps }: Schema): Promise<number> {
  const ledgers = await query(
    "SELECT FROM pg_tables WHERE schemaname = 'revtrace' AND tablename = 'migrations'",
  );
  if (ledgers.length === 0) return 0;
  const [latest] = await query<{ version: number | null }>(
    "SELECT max(version) AS version FROM revtrace.migrations WHERE component = $1",
    [component],
  );
  const version = latest?.version ?? 0;
  if (version <= steps.length) return version;
  throw new Error(
    `a newer release took its ${component} tables to version ${version}, and this one knows ${steps.length}. They were left alone. Upgrade Revtrace`,
  );
}
