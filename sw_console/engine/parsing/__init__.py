"""Reading a typed line: words, names, amounts and each command's grammar."""
