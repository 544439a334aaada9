"""`akari review`: a batch's folder, served to a page that corrects it (web/js/review/).

server   opens the port, and writes the tables before it stops
guard    lets only the review's own page in
app      the routes
review   the folder: what is shown of it, and the changes to it
rows     the list that the page steps through
"""
