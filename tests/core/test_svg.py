from xml.etree import ElementTree

from haulage.core.svg import element


def test_text_and_attributes_stay_text():
    text = '"><b>&amp;'
    drawn = ElementTree.fromstring(str(element("text", text, data_name=text, class_="a", x=None)))
    assert (drawn.text, drawn.attrib) == (text, {"data-name": text, "class": "a"})
