//! XML as the tree that the same list has in JSON: `<a n="1"><bs><b>x</b></bs></a>` is
//! `{"a": {"n": "1", "bs": [{"$text": "x"}]}}`. No entity is ever declared, expanded or fetched.

use std::error::Error;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use serde_json::{Map, Value};

/// As deep as JSON may nest.
const MAX_DEPTH: usize = 128;

/// An element whose end has not been reached.
struct Open {
    name: String,
    fields: Map<String, Value>,
    children: Vec<(String, Value)>,
    text: String,
}

impl Open {
    fn new(tag: &BytesStart) -> Result<Self, Box<dyn Error>> {
        let mut fields = Map::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = unescape(&attribute.value)?.into_owned();
            fields.insert(attribute.key.as_ref().to_owned(), value.into());
        }
        let name = tag.local_name().as_ref().to_owned();
        Ok(Self { name, fields, children: Vec::new(), text: String::new() })
    }

    /// An element that has children and no attributes is a list of them.
    fn close(mut self) -> (String, Value) {
        if self.fields.is_empty() && !self.children.is_empty() {
            return (self.name, self.children.into_iter().map(|(_, child)| child).collect());
        }
        self.fields.extend(self.children);
        if !self.text.trim().is_empty() {
            self.fields.insert("$text".to_owned(), self.text.into());
        }
        (self.name, self.fields.into())
    }
}

/// What is wrong with a file, to follow "XML that".
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("nests over {MAX_DEPTH} deep")]
    TooDeep,
    #[error("has a DOCTYPE, which no list does")]
    DocType,
    #[error("is cut short")]
    CutShort,
    #[error("is damaged at line {0}")]
    Damaged(usize),
}

pub fn tree(text: &str) -> Result<Value, Fault> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    elements(&mut reader).map_err(|error| match error.downcast() {
        Ok(fault) => *fault,
        Err(_) if reader.buffer_position() as usize >= text.len() && !text.ends_with('>') => Fault::CutShort,
        Err(_) => Fault::Damaged(text.as_bytes()[..reader.buffer_position() as usize].split(|&it| it == b'\n').count()),
    })
}

fn elements(reader: &mut Reader<&[u8]>) -> Result<Value, Box<dyn Error>> {
    let mut open: Vec<Open> = Vec::new();
    loop {
        let text = match reader.read_event()? {
            Event::Start(_) if open.len() == MAX_DEPTH => return Err(Fault::TooDeep.into()),
            Event::Start(tag) => {
                open.push(Open::new(&tag)?);
                continue;
            }
            Event::End(_) => {
                let element = open.pop().ok_or("an element ends twice")?.close();
                match open.last_mut() {
                    Some(parent) => parent.children.push(element),
                    None => return Ok(Map::from_iter([element]).into()),
                }
                continue;
            }
            Event::Text(text) => text.into_inner().into_owned(),
            Event::CData(text) => text.into_inner().into_owned(),
            Event::GeneralRef(name) => unescape(&format!("&{};", &*name))?.into_owned(),
            Event::DocType(_) => return Err(Fault::DocType.into()),
            Event::Eof => return Err(Fault::CutShort.into()),
            _ => continue,
        };
        if let Some(element) = open.last_mut() {
            element.text += &text;
        }
    }
}
