// The floors of the shim, lowest first. A file may import its own floor and those below, with no circle, and
// types count too. native/README.md says what each floor is for.
const FLOORS = [
  'data/',
  'engine/',
  'values/',
  'arrays/',
  'standalone/',
  'kernel/',
  'pipeline/',
  'inference/',
  '(gpu|modes)\\.ts',
  'compat/',
  '(exports|index|global)\\.ts',
].map((floor) => `^web/src/${floor}`);

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    forbid('circle', {}, { circular: true }),
    forbid('file-on-no-floor', { path: '^web/src/', pathNot: FLOORS }, {}),
    ...FLOORS.slice(0, -1).map((path, i) =>
      forbid('import-from-above', { path }, { path: FLOORS.slice(i + 1) }),
    ),
    forbid(
      'past-the-engine-index',
      { pathNot: '^web/src/engine/' },
      { path: '^web/src/engine/', pathNot: '/(index|types)\\.ts$' },
    ),
    // An exported kernel carries all that its driver imports.
    forbid(
      'driver-needs-the-library',
      { path: '^web/src/standalone/driver/' },
      { pathNot: '^web/src/(data/|standalone/driver/|engine/types\\.ts)' },
    ),
  ],
  options: { tsPreCompilationDeps: true },
};
