// Prints what the Khronos validator says of each file that is named, as a JSON array.
const fs = require('fs');
const validator = require('gltf-validator');

async function main() {
  const reports = [];
  for (const path of process.argv.slice(2)) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)), { maxIssues: 0 });
    const faults = report.issues.messages.filter((message) => message.severity < 2);
    reports.push(faults.slice(0, 10).map((fault) => `${fault.code} at ${fault.pointer}: ${fault.message}`));
  }
  console.log(JSON.stringify(reports));
}

main();
