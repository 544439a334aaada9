"""The HTTP service.

tls          the certificate
server       opens the port, starts the workers, and stops cleanly
addresses    where it listens, and can be reached
connections  drops clients that stall between requests
settings     what the operator chooses
app          the routes
page         the page, /docs and the headers for browsers
schema       the routes as OpenAPI describes them
parameters   what a request asks for
intake       bounds on uploads and on the queue
work, forms  what a worker does with an upload
replies      a result in each format
problems     errors as problem JSON
observe      the metrics and the log
"""
