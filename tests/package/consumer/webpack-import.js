import { GPU } from 'gpu.js';
import './tour.js';

globalThis.outcome = globalThis.tour(GPU);
