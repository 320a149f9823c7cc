const { useEngine, useWithoutEngine } = require('./program.cjs');

test('the library works in the sandbox', useWithoutEngine);

test('the SAT engine works in the sandbox', async () => {
  const instantiate = jest.spyOn(WebAssembly, 'instantiate');
  await useEngine();
  expect(instantiate).toHaveBeenCalled();
});
