"""What must not be passed on with the user's PDF: other pages, metadata and signatures."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Page, Pdf, Stream

from akari.vision.load.jpeg import JPEG_START, bare_jpeg
from akari.vision.load.pdf_streams import before_last_filter, last_filter, listed, resources_in_use

# What a document needs to show some of its pages. Bookmarks, attachments, scripts, tags for screen
# readers and whatever else there may be can all tell of the others.
DOCUMENT_KEYS = {"/Type", "/Pages", "/Version", "/Lang", "/OutputIntents", "/OCProperties"}
FORM_KEYS = {"/Fields", "/NeedAppearances", "/DA", "/DR", "/Q"}
PAGE_KEYS = {
    *("/Type", "/Parent", "/Resources", "/Contents", "/Annots", "/Group", "/Rotate", "/UserUnit"),
    *("/MediaBox", "/CropBox", "/BleedBox", "/TrimBox", "/ArtBox"),
}
METADATA_KEYS = ("/Metadata", "/PieceInfo")  # the latter can hold a photo editor's whole original
SMALLEST_JPEG_BYTES = 128


def keep_pages(pdf: Pdf, kept: Sequence[Page]) -> None:
    """Leave nothing of any other page in the file."""
    own = {page.obj.objgen for page in kept}
    for index, page in reversed(list(enumerate(pdf.pages))):
        if page.obj.objgen not in own:
            del pdf.pages[index]
            _keep_keys(page.obj, set())  # so that whatever still points at it finds nothing
    _keep_keys(pdf.Root, DOCUMENT_KEYS | {"/AcroForm"})
    _keep_keys(pdf.Root.Pages, {"/Type", "/Kids", "/Count"})
    _keep_annotations(pdf, lambda annotation: not _leads_within(annotation))
    annotations = [each for page in kept for each in _annotations(page)]
    if isinstance(form := pdf.Root.get(Name.AcroForm), Dictionary):
        _keep_keys(form, FORM_KEYS)
        if isinstance(form.get(Name.DR), Dictionary):
            form.DR = Dictionary(Font=form.DR.get(Name.Font, Dictionary()))
        shown = {each.objgen for each in annotations}
        form.Fields = _fields(form.get(Name.Fields), lambda field: field.objgen in shown, set())
    for page in kept:
        _keep_keys(page.obj, PAGE_KEYS)
    looks = [look for each in annotations for look in _appearances(each.get(Name.AP))]
    for start in [*(page.obj for page in kept), *looks]:
        for owner, used in resources_in_use(start):
            owner.Resources = Dictionary({kind: Dictionary(each) for kind, each in used.items()})


def remove_signatures(pdf: Pdf) -> None:
    """They would not hold for the changed file, and viewers would warn of tampering."""
    _keep_annotations(pdf, lambda annotation: not _is_signature(annotation))
    _remove_keys(pdf.Root, ("/Perms", "/DSS", "/Legal"))
    if isinstance(form := pdf.Root.get(Name.AcroForm), Dictionary):
        _remove_keys(form, ("/SigFlags",))
        form.Fields = _fields(form.get(Name.Fields), lambda field: not _is_signature(field), set())


def remove_metadata(pdf: Pdf) -> None:
    """Only the title stays. A phone's JPEG goes into a PDF whole, with its GPS position."""
    properties = pdf.trailer.get(Name.Info)
    title = properties.get(Name.Title) if isinstance(properties, Dictionary) else None
    pdf.trailer.Info = pdf.make_indirect(Dictionary(Title=title) if title else Dictionary())
    for page in pdf.pages:
        with suppress(pikepdf.PdfError):  # a page that was warned of is passed on as it is
            page.externalize_inline_images(SMALLEST_JPEG_BYTES)
    for each in list(pdf.objects):
        if isinstance(each, Dictionary | Stream):
            _remove_keys(each, METADATA_KEYS)
        if isinstance(each, Stream):
            with suppress(pikepdf.PdfError, pikepdf.DataDecodingError):
                _remove_jpeg_metadata(pdf, each)


def _remove_jpeg_metadata(pdf: Pdf, stream: Object) -> None:
    if last_filter(stream) == Name.DCTDecode:
        jpeg, settings = before_last_filter(pdf, stream), listed(stream.get(Name.DecodeParms))
        has_own = len(settings) == len(listed(stream.Filter)) and settings[-1] is not None
        own = Array(settings[-1:]) if has_own else None
        stream.write(bare_jpeg(jpeg), filter=Array([Name.DCTDecode]), decode_parms=own)
    elif stream.get(Name.Type) == Name.EmbeddedFile and stream.read_bytes()[:2] == JPEG_START:
        stream.write(bare_jpeg(stream.read_bytes()))
        _remove_keys(stream, ("/Params",))  # its old size and checksum


def _annotations(page: Page) -> list[Object]:
    return [each for each in listed(page.obj.get(Name.Annots)) if isinstance(each, Dictionary)]


def _keep_annotations(pdf: Pdf, is_kept: Callable[[Object], bool]) -> None:
    for page in pdf.pages:
        if Name.Annots in page.obj:
            page.obj.Annots = Array(filter(is_kept, _annotations(page)))


def _leads_within(annotation: Object) -> bool:
    """Whether it is a link to a page, which would now lead nowhere."""
    action = annotation.get(Name.A)
    is_outward = isinstance(action, Dictionary) and action.get(Name.S) == Name.URI
    return annotation.get(Name.Subtype) == Name.Link and not is_outward


def _is_signature(field: Object) -> bool:
    """A place to sign that is still empty is none."""
    parent = field.get(Name.Parent)
    family = [field, parent] if isinstance(parent, Dictionary) else [field]
    values = (each.get(Name.V) for each in family)
    return any(isinstance(value, Dictionary) and Name.ByteRange in value for value in values)


def _fields(
    fields: Object | None, is_kept: Callable[[Object], bool], seen: set[tuple[int, int]]
) -> Object:
    """A form's tree of fields, without the other leaves and the branches that they leave bare."""
    kept = []
    for field in listed(fields):
        if not isinstance(field, Dictionary) or (field.is_indirect and field.objgen in seen):
            continue
        seen.add(field.objgen)
        if kids := listed(field.get(Name.Kids)):
            field.Kids = _fields(field.Kids, is_kept, seen)
        if len(field.Kids) if kids else is_kept(field):
            kept.append(field)
        else:
            _keep_keys(field, set())  # a button's action may still point at it
    return Array(kept)


def _appearances(looks: Object | None) -> Iterator[Object]:
    """An annotation has a form for each way in which it is shown, or one for each state."""
    for look in looks.values() if isinstance(looks, Dictionary) else ():
        states = look.values() if isinstance(look, Dictionary) else [look]
        yield from (state for state in states if isinstance(state, Stream))


def _keep_keys(dictionary: Object, keys: set[str]) -> None:
    _remove_keys(dictionary, list(set(dictionary.keys()) - keys))


def _remove_keys(dictionary: Object, keys: Sequence[str]) -> None:
    for key in keys:
        if key in dictionary:
            del dictionary[key]
