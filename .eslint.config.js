import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build', '**/dist', 'playwright-report', 'test-results'] },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommended],
    // The bundler of the declarations finds an ambient module only by such a reference.
    rules: { '@typescript-eslint/triple-slash-reference': ['error', { path: 'always' }] },
  },
  {
    languageOptions: { globals: { ...globals.browser, GPU: 'readonly' } },
    rules: { eqeqeq: ['error', 'smart'], 'prefer-const': 'error', 'no-var': 'error' },
  },
  {
    files: ['web/scripts/**', 'tests/**'],
    languageOptions: { globals: { ...globals.node, ...globals.worker } },
    // Playwright reads a fixture's needs from its parameter pattern, which may be empty.
    rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] },
  },
  {
    // Emscripten links these into its own scope, which `tsc` knows from native/emscripten.d.ts.
    files: ['native/**/*.js'],
    rules: { 'no-undef': 'off' },
  },
  {
    // Kernels under test use all of the language, the parts that a linter frowns on too.
    files: ['tests/cases/**'],
    rules: Object.fromEntries(
      ['eqeqeq', 'prefer-const', 'no-var', 'no-fallthrough', 'no-redeclare', 'no-useless-assignment'].map(
        (rule) => [rule, 'off'],
      ),
    ),
  },
);
