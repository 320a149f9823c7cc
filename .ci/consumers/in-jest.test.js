const { useEngine, useWithoutEngine } = require('./program.cjs');

test('the library works in the sandbox', useWithoutEngine);

test('the SAT engine works in the sandbox', async () => {
  const { Instance } = WebAssembly;
  const instantiate = jest.spyOn(WebAssembly, 'Instance').mockImplementation((...args) => new Instance(...args));
  await useEngine();
  expect(instantiate).toHaveBeenCalled();
});
