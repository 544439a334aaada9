"""From the bytes of a picture or a PDF to upright pages. Text passes by, so this stays light."""
