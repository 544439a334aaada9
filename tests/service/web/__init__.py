"""The page in Chromium. It is a package so that its tests can share one server and browser."""
