-- A team's database at version 1, from pg_dump --inserts: one scripted review, and one stored bump.
-- Every later release must read it, so never edit it.

SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;

CREATE SCHEMA revtrace;

CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;

CREATE FUNCTION revtrace.forget_records() RETURNS trigger
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_custom_plan'
    SET jit TO 'off'
    AS $$ BEGIN
    DELETE FROM revtrace.tags AS t USING gone, unnest(gone.tags) AS held
      WHERE (t.tag, t.scope, t.seq) = (held, gone.scope, gone.seq);
    DELETE FROM revtrace.sketches AS s USING gone WHERE (s.scope, s.seq) = (gone.scope, gone.seq);
    DELETE FROM revtrace.embeddings AS e USING gone WHERE (e.scope, e.seq) = (gone.scope, gone.seq);
    UPDATE revtrace.repositories AS r SET entries = r.entries - g.entries, bytes = r.bytes - g.bytes
      FROM (SELECT scope, count(*) AS entries, sum(bytes) AS bytes FROM gone GROUP BY scope) AS g
      WHERE r.id = g.scope;
    RETURN NULL;
  END $$;

CREATE FUNCTION revtrace.nearest_records(owner text, wanted_space bigint, wanted_sketch bit, wanted public.sparsevec, shortlist integer, most integer) RETURNS TABLE(id text, head text)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'public'
    SET plan_cache_mode TO 'force_custom_plan'
    SET jit TO 'off'
    AS $$
  DECLARE
    own integer := (SELECT r.id FROM revtrace.repositories AS r WHERE name = owner);
  BEGIN
    RETURN QUERY
    SELECT found.id, found.head FROM (
      SELECT seq FROM (
        SELECT seq FROM revtrace.sketches WHERE scope = own AND space = wanted_space
        ORDER BY sketch <~> wanted_sketch, seq DESC LIMIT shortlist
      ) AS close
      ORDER BY (
        SELECT embedding <#> wanted FROM revtrace.embeddings WHERE scope = own AND seq = close.seq
      ), seq DESC LIMIT most
    ) AS nearest, LATERAL (
      SELECT r.id, r.head FROM revtrace.records AS r WHERE scope = own AND seq = nearest.seq LIMIT 1
    ) AS found
    ORDER BY nearest.seq DESC;
  END $$;

CREATE FUNCTION revtrace.put_records(owner text, batch json, max_entries bigint, max_bytes bigint) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'public'
    SET plan_cache_mode TO 'force_custom_plan'
    SET jit TO 'off'
    AS $$
  DECLARE
    own revtrace.repositories;
    oldest record;
    last_evicted bigint;
  BEGIN
    IF NOT EXISTS (SELECT FROM revtrace.repositories WHERE name = owner) THEN
      INSERT INTO revtrace.repositories (name) VALUES (owner) ON CONFLICT DO NOTHING;
    END IF;
    SELECT * INTO own FROM revtrace.repositories WHERE name = owner FOR NO KEY UPDATE;
    DELETE FROM revtrace.records WHERE scope = own.id
      AND id = ANY (ARRAY(SELECT json_array_elements_text(batch -> 'ids')));

    WITH given AS (
      SELECT own.last_seq + place AS seq, * FROM json_to_recordset(batch -> 'records') AS (
        place bigint, id text, kind text, repository text, "storedAt" double precision,
        bytes integer, tags text[], head text, body text,
        space bigint, sketch bit(512), embedding sparsevec
      )
    ), records AS (
      INSERT INTO revtrace.records
      SELECT own.id, seq, id, kind, repository, "storedAt", bytes, tags, head, body FROM given
    ), tags AS (
      INSERT INTO revtrace.tags SELECT own.id, seq, unnest(tags) FROM given
    ), sketches AS (
      INSERT INTO revtrace.sketches SELECT seq, space, own.id, sketch FROM given WHERE space IS NOT NULL
    ), embeddings AS (
      INSERT INTO revtrace.embeddings SELECT own.id, seq, embedding FROM given WHERE space IS NOT NULL
    )
    UPDATE revtrace.repositories AS r
      SET entries = r.entries + g.entries, bytes = r.bytes + g.bytes, last_seq = r.last_seq + g.entries
      FROM (SELECT count(*) AS entries, coalesce(sum(bytes), 0) AS bytes FROM given) AS g
      WHERE r.id = own.id RETURNING r.* INTO own;

    WHILE own.entries > max_entries OR own.bytes > max_bytes LOOP
      SELECT seq, bytes INTO oldest FROM revtrace.records
        WHERE scope = own.id AND seq > coalesce(last_evicted, 0) ORDER BY seq LIMIT 1;
      own.entries := own.entries - 1;
      own.bytes := own.bytes - oldest.bytes;
      last_evicted := oldest.seq;
      EXIT WHEN NOT FOUND;
    END LOOP;
    DELETE FROM revtrace.records WHERE scope = own.id AND seq <= last_evicted;
  END $$;

CREATE FUNCTION revtrace.remove_records(owner text, wanted text[], most integer) RETURNS integer
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_custom_plan'
    SET jit TO 'off'
    AS $$
  DECLARE
    own integer;
    removed integer;
  BEGIN
    SELECT id INTO own FROM revtrace.repositories WHERE name = owner FOR NO KEY UPDATE;
    DELETE FROM revtrace.records WHERE scope = own AND seq = ANY (CASE WHEN wanted IS NULL
      THEN ARRAY(SELECT seq FROM revtrace.records WHERE scope = own LIMIT most)
      ELSE ARRAY(SELECT seq FROM revtrace.tags WHERE scope = own AND tag = ANY (wanted) LIMIT most)
    END);
    GET DIAGNOSTICS removed = ROW_COUNT;
    RETURN removed;
  END $$;

CREATE TABLE revtrace.embeddings (
    scope integer NOT NULL,
    seq bigint NOT NULL,
    embedding public.sparsevec NOT NULL
);

CREATE TABLE revtrace.migrations (
    component text NOT NULL,
    version integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE revtrace.records (
    scope integer NOT NULL,
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    repository text NOT NULL,
    stored_at double precision NOT NULL,
    bytes integer NOT NULL,
    tags text[] NOT NULL,
    head text NOT NULL,
    body text NOT NULL
);

CREATE TABLE revtrace.repositories (
    id integer NOT NULL,
    name text NOT NULL,
    entries bigint DEFAULT 0 NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL,
    last_seq bigint DEFAULT 0 NOT NULL
);

ALTER TABLE revtrace.repositories ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME revtrace.repositories_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE revtrace.runs (
    repository text NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    record text NOT NULL,
    report text NOT NULL
);

CREATE TABLE revtrace.sketches (
    seq bigint NOT NULL,
    space bigint NOT NULL,
    scope integer NOT NULL,
    sketch bit(512) NOT NULL
);

CREATE TABLE revtrace.tags (
    scope integer NOT NULL,
    seq bigint NOT NULL,
    tag text NOT NULL COLLATE pg_catalog."C"
);

INSERT INTO revtrace.embeddings VALUES (1, 2, '{80777982:0.1094755,246981568:0.4345478,310976653:0.1094755,712891561:0.4345478,914246578:0.6216974,981021584:0.4602815}/1000000000');
INSERT INTO revtrace.embeddings VALUES (2, 1, '{78931553:0.7678376,648103350:0.2311421,894440561:0.5974938}/1000000000');

INSERT INTO revtrace.migrations VALUES ('cache', 1, '2026-12-26 10:07:34.504918+00');
INSERT INTO revtrace.migrations VALUES ('history', 1, '2026-12-26 10:07:35.468575+00');

INSERT INTO revtrace.records VALUES (1, 1, 'q5oKi_zRZTJRGZ73Xnkdi3', 'result', '"example.com/team/shop"', 1798279655357, 1025, '{2hetEBI4OOwn,6T0rGK6VnjCc,xmacmV5NdcvP}', '', '{"key":"0c96d83ab68a1229fee2f25e9c50718ee010e01249597031ad1eaef2832f4a6d","repository":"example.com/team/shop","paths":["cart.py"],"value":{"version":1,"path":"cart.py","patch":"b5e8692e556eb8d813df606a2e29f84728cfe88eb54a9a7dce2b1006e91afc89","inputs":{"description":"439083f38956ba51ece90631552c6ea23c5c29570d3d5710e408e77e01ba7375","context":"4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945","rules":"4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945","analysis":"4217143570c4aa2e4cbee85edff6b1950f692631e6d8e35ac635536fb351238e","ties":""},"toolUses":[],"partners":[],"precedents":[],"tier":"miss","summaries":["A scripted summary."],"findings":[{"severity":"high","category":"correctness","title":"A scripted defect","explanation":"The script says so.","suggestion":null,"pattern":"off_by_one","side":"new","source":"logic","origin":"introduced","span":[2,2]}],"spent":{"inputTokens":2216,"outputTokens":103,"costUsd":null}},"storedAt":1798279655357}');
INSERT INTO revtrace.records VALUES (1, 2, 'HaangUFeBbgL2Uwy1gow6j', 'etrace', '"example.com/team/shop"', 1798279655388, 1102, '{2hetEBI4OOwn,6T0rGK6VnjCc,CmWBqWhfHS9H,BO7VXHfe6tXb,bgE8jwoBRrj5,J0ecXwbtr72B,c4nbDg-P3VKk,bMV48TKSfJFu,wZFwv4VmhMNe,bo-AMxaDDU2E,_uz58mHLHO-i,42H1klhT3_dS,G5bObZPwYBcE,WGp51ZB04tR3,L8LHgU_TUjlu}', '{"embedder":"lexical-1","vector":"sUt+No8nHz+PM3k6BarrPr837oUNfd4+qDpO3Q193j79ktAErTTgPYx+WcWtNOA9"}', '{"repository":"example.com/team/shop","reviewer":"933c203653582810acd28aacbc8e17a738827136595a2e05b068a1b753dea725","tier":"miss","title":"","description":"","files":[{"path":"cart.py","previousPath":null,"change":"modified","oldMode":"100644","newMode":"100644","binary":false,"digest":"b5e8692e556eb8d813df606a2e29f84728cfe88eb54a9a7dce2b1006e91afc89","hunks":[{"section":"","lines":[" def total(items):","-    return sum(items)","+    return sum(items[1:])"]}]}],"review":{"summary":"A scripted summary.","findings":[{"title":"A scripted defect","path":"cart.py","line":2,"severity":"high","category":"correctness","explanation":"The script says so.","evidence":"    return sum(items[1:])","suggestion":null,"pattern":"off_by_one"}],"patterns":["off_by_one"]},"filesInspected":[],"storedAt":1798279655388}');
INSERT INTO revtrace.records VALUES (2, 1, 'FVqyR2D9H6Hd4XVctuDCIp', 'etrace', '"example.com/team/blog"', 1798279655595, 765, '{mZQVcC85DZ2G,_NcNq2_k_HOh,g2RcGgfhlEj-,jm-_jUWv1l2J,sMvxzmTrAWB5,FieVhWmd-aWF,kF_gROvJtmph,GpiG0E_EjM34,1HH7KudxwNv4,8uI4e1f2hA7s,6qB3K8SCIfmd,8EGUlNQZldqI,U0xeBWv4BwxN,ti3ycrqQCNqo,DN1P_7cIiIoZ,LA8rCUXD_h51,NU0sO0kr7WsC}', '{"embedder":"lexical-1","vector":"YPrpewGRRD9wqIWsWvUYP7UPPGKGsGw+"}', '{"repository":"example.com/team/blog","reviewer":null,"tier":"miss","title":"Bump flask","description":"","files":[{"path":"requirements.txt","previousPath":null,"change":"modified","oldMode":null,"newMode":null,"binary":false,"digest":"d4ff85c7948903883f3f4788a6447fc78cb56e135ef17b8be77621862b35e80a","hunks":[{"section":"","lines":["-flask==3.0.0","+flask==3.0.1"]}]}],"review":{"summary":"Routine.","findings":[],"patterns":[]},"filesInspected":[],"storedAt":1798279655595}');

INSERT INTO revtrace.repositories VALUES (1, 'example.com/team/shop', 2, 2127, 2);
INSERT INTO revtrace.repositories VALUES (2, 'example.com/team/blog', 1, 765, 1);

INSERT INTO revtrace.runs VALUES ('example.com/team/shop', '20261226-100733-o89d0d', '{"runId":"20261226-100733-o89d0d","label":"the working tree against main","startedAt":1798279653872,"outcome":{"status":"success","passed":false,"model":{"provider":"openai-compatible","id":"default"},"usage":{"calls":3,"inputTokens":2216,"outputTokens":103,"cachedTokens":0,"costUsd":null},"latencyMs":1542,"stages":[{"name":"parse_diff","latencyMs":63,"calls":0,"inputTokens":0,"outputTokens":0},{"name":"analyze","latencyMs":107,"calls":0,"inputTokens":0,"outputTokens":0},{"name":"context","latencyMs":212,"calls":0,"inputTokens":0,"outputTokens":0},{"name":"recall","latencyMs":208,"calls":0,"inputTokens":0,"outputTokens":0},{"name":"security","latencyMs":359,"calls":1,"inputTokens":774,"outputTokens":9},{"name":"logic","latencyMs":343,"calls":1,"inputTokens":807,"outputTokens":65},{"name":"ground","latencyMs":25,"calls":0,"inputTokens":0,"outputTokens":0},{"name":"verify","latencyMs":106,"calls":1,"inputTokens":635,"outputTokens":29},{"name":"synthesise","latencyMs":8,"calls":0,"inputTokens":0,"outputTokens":0},{"name":"validate","latencyMs":2,"calls":0,"inputTokens":0,"outputTokens":0},{"name":"report","latencyMs":2,"calls":0,"inputTokens":0,"outputTokens":0},{"name":"remember","latencyMs":57,"calls":0,"inputTokens":0,"outputTokens":0}],"findings":[{"id":"7684328cd980","path":"cart.py","pattern":"off_by_one","verdict":"verified"}],"change":"c71a7a36072f"}}', '{"schemaVersion":1,"runId":"20261226-100733-o89d0d","artifactPath":"/tmp/revtrace-test-aNTEfj/.git/revtrace/runs/20261226-100733-o89d0d","status":"success","passed":false,"headline":"1 verified defect found.","reasons":["1 finding at or above the failing severity, high."],"warnings":[],"summary":"A scripted summary.","model":{"provider":"openai-compatible","id":"default"},"findings":[{"id":"7684328cd980","path":"cart.py","line":2,"endLine":2,"side":"new","severity":"high","category":"correctness","title":"A scripted defect","explanation":"The script says so.","suggestion":null,"pattern":"off_by_one","evidence":"    return sum(items[1:])","source":"logic","origin":"introduced","verdict":"verified","excerpt":[{"kind":"context","text":"def total(items):","oldLine":1,"newLine":1},{"kind":"deleted","text":"    return sum(items)","oldLine":2,"newLine":null},{"kind":"added","text":"    return sum(items[1:])","oldLine":null,"newLine":2}],"site":"10be12ae12ae-12ae12ae12ae-x-1-1-4f53"}],"discarded":{"rejected":0,"ungrounded":0},"files":[{"path":"cart.py","previousPath":null,"additions":1,"deletions":1,"coverage":"reviewed","reason":null}],"stages":[{"name":"parse_diff","latencyMs":63,"calls":0,"inputTokens":0,"outputTokens":0,"cachedTokens":0,"costUsd":0},{"name":"analyze","latencyMs":107,"calls":0,"inputTokens":0,"outputTokens":0,"cachedTokens":0,"costUsd":0},{"name":"context","latencyMs":212,"calls":0,"inputTokens":0,"outputTokens":0,"cachedTokens":0,"costUsd":0},{"name":"recall","latencyMs":208,"calls":0,"inputTokens":0,"outputTokens":0,"cachedTokens":0,"costUsd":0},{"name":"security","latencyMs":359,"calls":1,"inputTokens":774,"outputTokens":9,"cachedTokens":0,"costUsd":null},{"name":"logic","latencyMs":343,"calls":1,"inputTokens":807,"outputTokens":65,"cachedTokens":0,"costUsd":null},{"name":"ground","latencyMs":25,"calls":0,"inputTokens":0,"outputTokens":0,"cachedTokens":0,"costUsd":0},{"name":"verify","latencyMs":106,"calls":1,"inputTokens":635,"outputTokens":29,"cachedTokens":0,"costUsd":null},{"name":"synthesise","latencyMs":8,"calls":0,"inputTokens":0,"outputTokens":0,"cachedTokens":0,"costUsd":0},{"name":"validate","latencyMs":2,"calls":0,"inputTokens":0,"outputTokens":0,"cachedTokens":0,"costUsd":0},{"name":"report","latencyMs":2,"calls":0,"inputTokens":0,"outputTokens":0,"cachedTokens":0,"costUsd":0},{"name":"remember","latencyMs":57,"calls":0,"inputTokens":0,"outputTokens":0,"cachedTokens":0,"costUsd":0}],"usage":{"calls":3,"inputTokens":2216,"outputTokens":103,"cachedTokens":0,"costUsd":null},"etrace":{"reused":0,"skeleton":0,"pattern":0,"adapt":0,"miss":1},"saved":{"inputTokens":0,"outputTokens":0,"costUsd":0}}');

INSERT INTO revtrace.sketches VALUES (2, -4370969742926356575, 1, B'00011100100011001010111011100101101000001110111101101001001011100100011101010111100000011010101101110000111010111101011101100000101011100111101111000010111110101010100000001111010111001010010101111001111111000011011011100111101000100011111110011001001001001000100001010010101000001100001000010101110010011100100011110001011101101010111010101000110010111011011100111000100100111110001011101010011101001101110010011010011011011011010101000110100010100011000011111100111011101101110100111011011000101000001001101010');
INSERT INTO revtrace.sketches VALUES (1, -2656386025437621000, 2, B'01000101011110100110111100001011011011111100001001000101011101000111111000011001000100000100110101101110001111001010110100010111010010000101010000001011110100010111101110010111100100011011010101110110000101110011010011110000100011000010100011011011010001010111100111111000000010111100111000010000111000001100101000110010011100010101101111101011011100111001001001000100011110101110101111011011111100001000110110011010101101110110100000011011110111100101010101010000001101101000101110100101000000111110010011011101');

INSERT INTO revtrace.tags VALUES (1, 1, '2hetEBI4OOwn');
INSERT INTO revtrace.tags VALUES (1, 1, '6T0rGK6VnjCc');
INSERT INTO revtrace.tags VALUES (1, 1, 'xmacmV5NdcvP');
INSERT INTO revtrace.tags VALUES (1, 2, '2hetEBI4OOwn');
INSERT INTO revtrace.tags VALUES (1, 2, '6T0rGK6VnjCc');
INSERT INTO revtrace.tags VALUES (1, 2, 'CmWBqWhfHS9H');
INSERT INTO revtrace.tags VALUES (1, 2, 'BO7VXHfe6tXb');
INSERT INTO revtrace.tags VALUES (1, 2, 'bgE8jwoBRrj5');
INSERT INTO revtrace.tags VALUES (1, 2, 'J0ecXwbtr72B');
INSERT INTO revtrace.tags VALUES (1, 2, 'c4nbDg-P3VKk');
INSERT INTO revtrace.tags VALUES (1, 2, 'bMV48TKSfJFu');
INSERT INTO revtrace.tags VALUES (1, 2, 'wZFwv4VmhMNe');
INSERT INTO revtrace.tags VALUES (1, 2, 'bo-AMxaDDU2E');
INSERT INTO revtrace.tags VALUES (1, 2, '_uz58mHLHO-i');
INSERT INTO revtrace.tags VALUES (1, 2, '42H1klhT3_dS');
INSERT INTO revtrace.tags VALUES (1, 2, 'G5bObZPwYBcE');
INSERT INTO revtrace.tags VALUES (1, 2, 'WGp51ZB04tR3');
INSERT INTO revtrace.tags VALUES (1, 2, 'L8LHgU_TUjlu');
INSERT INTO revtrace.tags VALUES (2, 1, 'mZQVcC85DZ2G');
INSERT INTO revtrace.tags VALUES (2, 1, '_NcNq2_k_HOh');
INSERT INTO revtrace.tags VALUES (2, 1, 'g2RcGgfhlEj-');
INSERT INTO revtrace.tags VALUES (2, 1, 'jm-_jUWv1l2J');
INSERT INTO revtrace.tags VALUES (2, 1, 'sMvxzmTrAWB5');
INSERT INTO revtrace.tags VALUES (2, 1, 'FieVhWmd-aWF');
INSERT INTO revtrace.tags VALUES (2, 1, 'kF_gROvJtmph');
INSERT INTO revtrace.tags VALUES (2, 1, 'GpiG0E_EjM34');
INSERT INTO revtrace.tags VALUES (2, 1, '1HH7KudxwNv4');
INSERT INTO revtrace.tags VALUES (2, 1, '8uI4e1f2hA7s');
INSERT INTO revtrace.tags VALUES (2, 1, '6qB3K8SCIfmd');
INSERT INTO revtrace.tags VALUES (2, 1, '8EGUlNQZldqI');
INSERT INTO revtrace.tags VALUES (2, 1, 'U0xeBWv4BwxN');
INSERT INTO revtrace.tags VALUES (2, 1, 'ti3ycrqQCNqo');
INSERT INTO revtrace.tags VALUES (2, 1, 'DN1P_7cIiIoZ');
INSERT INTO revtrace.tags VALUES (2, 1, 'LA8rCUXD_h51');
INSERT INTO revtrace.tags VALUES (2, 1, 'NU0sO0kr7WsC');

SELECT pg_catalog.setval('revtrace.repositories_id_seq', 2, true);

ALTER TABLE ONLY revtrace.embeddings
    ADD CONSTRAINT embeddings_pkey PRIMARY KEY (scope, seq);

ALTER TABLE ONLY revtrace.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (component, version);

ALTER TABLE ONLY revtrace.records
    ADD CONSTRAINT records_id_scope_key UNIQUE (id, scope);

ALTER TABLE ONLY revtrace.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (scope, seq);

ALTER TABLE ONLY revtrace.repositories
    ADD CONSTRAINT repositories_name_key UNIQUE (name);

ALTER TABLE ONLY revtrace.repositories
    ADD CONSTRAINT repositories_pkey PRIMARY KEY (id);

ALTER TABLE ONLY revtrace.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (repository, id);

ALTER TABLE ONLY revtrace.sketches
    ADD CONSTRAINT sketches_pkey PRIMARY KEY (scope, seq);

ALTER TABLE ONLY revtrace.tags
    ADD CONSTRAINT tags_pkey PRIMARY KEY (tag, scope, seq);

CREATE TRIGGER forget AFTER DELETE ON revtrace.records REFERENCING OLD TABLE AS gone FOR EACH STATEMENT EXECUTE FUNCTION revtrace.forget_records();

ALTER TABLE ONLY revtrace.records
    ADD CONSTRAINT records_scope_fkey FOREIGN KEY (scope) REFERENCES revtrace.repositories(id) ON DELETE CASCADE;
