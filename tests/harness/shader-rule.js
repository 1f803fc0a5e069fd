// Direct3D's shader compiler confuses the textures of nested calls to a function that takes a sampler.
// No Linux driver does, so the tests check the construction that excludes the fault instead.

const READ = /\b(?:texture(?:2D|Cube)?(?:Proj|Lod|Grad)*(?:Offset|EXT)?|texelFetch(?:Offset)?)\s*\(/g;
const SAMPLER_PARAMETER = /[(,][\w\s]*\b[iu]?sampler\w+\s+\w+/;
const DECLARATION_ALONE = /^(?:(?:highp|mediump|lowp)\s+)?\w+\s+\w+\s*=\s*$/;

/** What follows the parenthesis that closes the first one in `text`. */
function afterCall(text) {
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    if (depth === 0) return text.slice(index + 1);
  }
  return text;
}

function readsProperly(statement) {
  const reads = [...statement.matchAll(READ)];
  if (reads.length === 0) return true;
  const { index } = reads[0];
  return (
    reads.length === 1 &&
    DECLARATION_ALONE.test(statement.slice(0, index)) &&
    /^(\.\w+)?$/.test(afterCall(statement.slice(index)))
  );
}

/** One message for each place where a function takes a sampler, or a read is not a statement of its own. */
export function shaderFaults(source) {
  const statements = source
    .replace(/\/\*[^]*?\*\/|\/\/.*|^\s*#.*/gm, '')
    .split(/[;{}]/)
    .map((statement) => statement.trim());
  return statements.flatMap((statement) => {
    if (SAMPLER_PARAMETER.test(statement)) return [`a function takes a sampler: ${statement}`];
    return readsProperly(statement) ? [] : [`a texture read must have its own variable: ${statement}`];
  });
}
