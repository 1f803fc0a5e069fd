const { GPU } = require('gpu.js');
require('./tour.js');

globalThis.outcome = globalThis.tour(GPU);
