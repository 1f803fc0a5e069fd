// A production build of one of the consumer's files, with webpack's own defaults.
import { join } from 'node:path';
import { promisify } from 'node:util';
import webpack from 'webpack';

/** Gives the bundle's path, and webpack's errors and warnings but for its advice on size. */
export async function buildWithWebpack(folder, entry) {
  const stats = await promisify(webpack)({
    mode: 'production',
    context: folder,
    entry: `./${entry}`,
    output: { path: join(folder, 'webpack'), filename: entry },
    performance: false,
  });
  const { errors, warnings } = stats.toJson('errors-warnings');
  const complaints = [...errors, ...warnings].map(({ message }) => message);
  return { file: join(folder, 'webpack', entry), complaints };
}
