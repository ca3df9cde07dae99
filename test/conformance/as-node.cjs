// Under Electron, the suite's argument parser otherwise takes the script's path for its first argument.
process.defaultApp = true
