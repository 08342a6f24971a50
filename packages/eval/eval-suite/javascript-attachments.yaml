language: JavaScript
title: Serve attachments, and test the upload limit
files:
  lib/attachments.js: |
    const fs = require("node:fs/promises");
    const path = require("node:path");

    const ROOT = "/srv/attachments";
    const MAX_BYTES = 1024 * 1024;

    async function save(id, bytes) {
      if (bytes.length > MAX_BYTES) throw new Error("too large");
      await fs.writeFile(path.join(ROOT, String(Number(id))), bytes);
    }

    module.exports = { save };
  test/attachments.test.js: |
    const assert = require("node:assert");
    const { test } = require("node:test");
    const { save } = require("../lib/attachments");

    test("save is a function", () => {
      assert.equal(typeof save, "function");
    });
edits:
  - path: lib/attachments.js
    replace: |
      module.exports = { save };
    with: |
      // Attachments are public, so this route needs no login.
      async function download(request, response) {
        const name = new URL(request.url, "http://localhost").searchParams.get("name") ?? "";
        const bytes = await fs.readFile(path.join(ROOT, name)).catch(() => null);
        response.writeHead(bytes ? 200 : 404, { "content-type": "application/octet-stream" });
        response.end(bytes);
      }

      module.exports = { save, download };
  - path: test/attachments.test.js
    replace: |
      test("save is a function", () => {
        assert.equal(typeof save, "function");
    with: |
      test("save refuses a file over the limit", async () => {
        try {
          await save(1, Buffer.alloc(2 * 1024 * 1024));
          assert.fail("the file was saved");
        } catch (error) {
          assert.ok(error instanceof Error);
        }
expected:
  - path: lib/attachments.js
    code: fs.readFile(path.join(ROOT, name))
    category: security
    contextNeeded: diff
    comment: The name comes from the query string and may hold "..", so anyone can read files outside the attachments folder (path traversal).
  - path: test/attachments.test.js
    code: |
      assert.fail("the file was saved");
        } catch (error) {
          assert.ok(error instanceof Error);
    category: testing
    contextNeeded: diff
    comment: The catch block also catches the error from assert.fail and accepts it, so the test passes even when the limit is not enforced. Use assert.rejects.
