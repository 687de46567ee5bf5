"""The SQL steps, one a file, in folders named as the packages that run them."""
