/* global test, expect, jest */
// For Jest, which finds it by its name.
const { GPU } = require('gpu.js');
const outcome = require('./tour-outcome.json');
require('./tour.js');

test('the tour ends as it should, and quietly', async () => {
  const complaints = jest.spyOn(console, 'error');
  expect(await globalThis.tour(GPU)).toEqual(outcome);
  expect(complaints).not.toHaveBeenCalled();
});
