"""What a heading's words mean, in nine languages: for certain in `meaning`, and as a guess in `guesses`."""
