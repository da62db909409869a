package frozen

// Regenerate is the step that releases a name that a generated file holds back.
const Regenerate = "rename it in what the file is made from, and generate the file again"
