import { readFileSync } from "node:fs";

const [path, exitCode, seconds] = process.argv.slice(2);
const { status, usage, findings, discarded, reasons } = JSON.parse(readFileSync(path, "utf8"));

console.log(`  ${status}, exit ${exitCode}, ${usage.calls} calls, ${seconds} s`);
console.log(
  `  ${findings.length} findings, ${discarded.rejected} rejected, ${discarded.ungrounded} ungrounded`,
);
// Quoted, because a reason can hold a model's text.
for (const reason of reasons) console.log(`  reason: ${JSON.stringify(reason)}`);
