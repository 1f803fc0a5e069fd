/* global test, expect, jest */
// For Jest, which finds it by its name.
const { GPU } = require('gpu.js');
const outcome = require('./tour-outcome.json');
require('./tour.js');

test("the tour ends as it should, and in mode 'cpu' quietly", async () => {
  const complaints = jest.spyOn(console, 'error').mockImplementation();
  expect(await globalThis.tour(GPU, 'cpu')).toEqual(outcome);
  expect(complaints).not.toHaveBeenCalled();
  expect(await globalThis.tour(GPU)).toEqual(outcome);
});
