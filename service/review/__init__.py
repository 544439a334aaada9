"""`akari review`: a batch's folder, served to a page that corrects it (web/js/review/).

server     opens the port, and serves until stopped
guard      lets only the review's own page in
app        the routes
review     what is shown of the folder, and the changes to it
rows       the list that the page steps through
publisher  has the tables follow
"""
