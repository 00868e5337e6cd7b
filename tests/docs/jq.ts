/**
 * A shell function in place of jq, which the tests must not need installed. It knows what the examples
 * use: a path or a list of paths, printed raw or compact.
 */
export const JQ = String.raw`jq() { "${process.execPath}" -p '
  const input = JSON.parse(fs.readFileSync(0));
  const value = eval(process.argv[1].replace(/(^|[[ ])\./g, "$1input."));
  typeof value === "string" ? value : JSON.stringify(value)' "$2"; }`;
