// Lists the errors and warnings that Khronos's validator has for glTF and GLB files, and exits with 1 if there are any.
// Usage: node validate.js FILE...
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { validateBytes } from "gltf-validator";

const warning = 1;

for (const file of process.argv.slice(2)) {
  const report = await validateBytes(await readFile(file), {
    maxIssues: 0,
    externalResourceFunction: (uri) => readFile(join(dirname(file), decodeURIComponent(uri))),
  });
  for (const { code, message, pointer, severity } of report.issues.messages) {
    if (severity <= warning) {
      console.log(`${file}: ${code} at ${pointer}: ${message}`);
      process.exitCode = 1;
    }
  }
}
