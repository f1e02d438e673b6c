package folder

// Replaced is the directory for copies of people's files that were replaced or removed.
const Replaced = "_replaced"
