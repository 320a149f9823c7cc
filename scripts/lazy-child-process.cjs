// What Commander gets for `node:child_process` in the bundled command. It needs that only for subcommands that are
// programs of their own. We have none, and the module is slow to load.

module.exports = new Proxy({}, { get: (_, name) => Reflect.get(require('node:child_process'), name) });
