"""A round's replies, from the text that was pasted to the turns that it plays."""
