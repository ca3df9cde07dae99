// Preloaded, it makes a process as unable to create links as most Windows users are.
const fs = require('node:fs')

fs.symlinkSync = () => {
  throw Object.assign(new Error('EPERM: operation not permitted, symlink'), { code: 'EPERM' })
}
