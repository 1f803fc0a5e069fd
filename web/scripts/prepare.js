// npm runs `prepare` for `npm pack` and for an install from a git URL, which need web/dist.
// It also runs it after installing dependencies in a checkout, which should not wait for a compiler.
import { relative } from 'node:path';
import { root } from './shell.js';

const { npm_command: command, npm_config_local_prefix: project } = process.env;
const onlyDependencies = ['install', 'ci'].includes(command) && relative(project, root) === '';

if (!onlyDependencies) await import('./build.js');
