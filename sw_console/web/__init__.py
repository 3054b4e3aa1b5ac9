"""Seats in a browser: the web server, a front end for each page, and the files of the page itself."""
