// Grows expressions from the table in forms.js.
import { INT32_EDGES } from './calls.js';
import { FORMS } from './forms.js';
import { node } from './tree.js';

const VARIABLE = /#(\w+)/g;

/** The variables in scope, and the means to write expressions over them. */
export class Scope {
  constructor(random, style, variables = []) {
    Object.assign(this, { random, style, variables });
  }

  nested() {
    return new Scope(this.random, this.style, [...this.variables]);
  }

  /** `roles` are the `#names` by which forms may refer to it. */
  declare(name, ...roles) {
    this.variables.push({ name, roles });
  }

  #named(role) {
    return this.variables.filter(({ roles }) => roles.includes(role)).map(({ name }) => name);
  }

  /** Fills in one of `[weight, source, model]` forms whose variables are in scope. */
  choose(type, forms, depth) {
    const fits = ([, source]) =>
      [...source.matchAll(VARIABLE)].every(([, role]) => this.#named(role).length > 0);
    const [, template, model] = this.random.weighted(forms.filter(fits).map((form) => [form[0], form]));

    const names = {};
    const withNames = (text) =>
      // The latest variables are the likeliest, so that values flow from one statement to the next.
      text.replace(VARIABLE, (_, role) => (names[role] ??= this.random.pick(this.#named(role).slice(-3))));
    const children = [];
    const source = withNames(template).replace(
      /@(\w+)/g,
      (_, part) => `$${children.push(this.expression(part, depth - 1)) - 1}`,
    );
    const isChecked = type === 'whole' || type === 'float';
    return node(type, source, children, model ? withNames(model) : isChecked ? `${type}(${source})` : source);
  }

  expression(type, depth = this.style.depth) {
    const { random, style } = this;
    if (type === 'literal') {
      return node(
        type,
        `(${style.hasEdges && random.chance(0.4) ? random.pick(INT32_EDGES) : random.between(-4, 12)})`,
      );
    }
    const { inner, leaves } = style.forms?.[type] ?? FORMS[type];
    return this.choose(type, inner && depth > 0 && random.chance(0.85) ? inner : leaves, depth);
  }
}
