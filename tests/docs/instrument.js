// Turns an example into the body of a function, and the results that its comments claim into assertions.
import ts from 'typescript';

const CLAIM = /^\s*\/\/ (=>|throws:) (.+)/;

function importAsDeclarations({ importClause, moduleSpecifier }) {
  const module = `await load(${moduleSpecifier.getText()})`;
  const { name, namedBindings } = importClause;
  const pattern = namedBindings?.name?.text ?? namedBindings?.getText().replaceAll(' as ', ': ');
  return (
    (name ? `const ${name.text} = (${module}).default;` : '') +
    (pattern ? `const ${pattern} = ${module};` : '')
  );
}

function assertion(statement, kind, claimed) {
  const text = statement.getText();
  if (kind === 'throws:') {
    const pattern = JSON.stringify(claimed.replace(/[^\w ]/g, '\\$&'));
    const [wait, async] = /\bawait\b/.test(text) ? ['await', 'async'] : ['', ''];
    return `${wait} claims.expectError(${async} () => { ${text} }, new RegExp(${pattern}));`;
  }
  const check = (actual) => `claims.expect(${actual}, ${claimed}, 1e-5);`;
  if (ts.isVariableStatement(statement)) {
    return text + check(statement.declarationList.declarations.at(-1).name.getText());
  }
  return check(statement.expression.getText().replace(/^console\.log/, ''));
}

export function instrument(source) {
  const edits = [];
  (function visit(node) {
    const isSimple = ts.isExpressionStatement(node) || ts.isVariableStatement(node);
    const claim = isSimple && CLAIM.exec(source.slice(node.end));
    if (ts.isImportDeclaration(node)) edits.push([node, importAsDeclarations(node)]);
    else if (claim) edits.push([node, assertion(node, claim[1], claim[2])]);
    else ts.forEachChild(node, visit);
  })(ts.createSourceFile('example.js', source, ts.ScriptTarget.Latest, true));

  return edits.reduceRight(
    (text, [node, replacement]) => text.slice(0, node.getStart()) + replacement + text.slice(node.end),
    source,
  );
}
