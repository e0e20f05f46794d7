"""The page's other host: the same requests and referee, in a browser's workers. `web/js/pocket` is its other half."""
