//! What is kept of one file: its entries, links and groups, with their limits, modifiers, profiles and rules.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

use crate::lists::document::{children, number, text};
use crate::lists::roster::raw;

/// What costs are called that count towards a list's size.
const POINTS: [&str; 1] = ["pts"];

/// An id, or one of the few words that can stand for one, such as `model` or `parent`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Id(u64);

#[derive(Default)]
pub struct File {
    pub id: Id,
    pub name: String,
    pub is_library: bool,
    /// Those that a roster can take, and those that only a link can.
    pub roots: Vec<Node>,
    pub shared: Vec<Node>,
    pub shared_infos: Vec<Info>,
    pub categories: Vec<(Id, String)>,
    /// The files that it draws on.
    pub links: Vec<(Id, String)>,
    /// The ids of the kinds of cost that are points.
    pub points: Vec<Id>,
}

/// An entry, a group of entries, or a link to either.
pub struct Node {
    pub id: Id,
    pub name: String,
    /// `unit`, `model` or `upgrade`. A group and a link have none.
    pub kind: Option<&'static str>,
    pub target: Option<Id>,
    pub is_hidden: bool,
    pub usual: Vec<u32>,
    pub default_child: Option<Id>,
    pub points: Option<i32>,
    pub categories: Vec<(Id, String)>,
    pub constraints: Vec<Constraint>,
    pub modifiers: Vec<Modifier>,
    pub infos: Vec<Info>,
    pub children: Vec<Node>,
}

/// A limit on a number of selections.
pub struct Constraint {
    pub id: Id,
    pub is_least: bool,
    pub scope: Id,
    pub value: i32,
}

pub struct Modifier {
    pub does: String,
    pub field: Id,
    pub value: String,
    /// What `replace` takes out, or what `append` puts between.
    pub argument: Option<String>,
    pub when: Condition,
    /// It is made once for every so many that this counts.
    pub for_each: Option<Query>,
}

#[derive(Clone)]
pub enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// Such as `atLeast` or `instanceOf`.
    Is(String, Query),
}

#[derive(Clone)]
pub struct Query {
    pub scope: Id,
    pub child: Id,
    pub value: u32,
    /// Whether it counts selections, and not forces or costs.
    pub is_of_selections: bool,
    pub is_deep: bool,
}

/// A profile, a rule, a group of those, or a link to any of them.
pub struct Info {
    pub id: Id,
    pub name: String,
    pub is_hidden: bool,
    pub modifiers: Vec<Modifier>,
    pub body: Body,
}

pub enum Body {
    /// Its type's name, and each characteristic's id, name and text.
    Profile(String, Vec<(Id, String, String)>),
    Rule(String),
    Group(Vec<Info>),
    Link(Id),
}

impl Id {
    pub fn of(text: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        Self(hasher.finish())
    }

    fn at(value: &Value) -> Self {
        value.as_str().map_or_else(|| Self::of(&text(value)), Self::of)
    }
}

fn is_true(value: &Value) -> bool {
    *value == true || *value == "true"
}

/// Any one value, which JSON may give as a number or a truth.
fn plain(value: &Value) -> String {
    if value.is_number() || value.is_boolean() { value.to_string() } else { raw(value).to_owned() }
}

fn each<T>(node: &Value, keys: &[&str], read: impl FnMut(&Value) -> T) -> Vec<T> {
    keys.iter().flat_map(|key| children(node, key)).map(read).collect()
}

fn named(key: &'static str) -> impl Fn(&Value) -> (Id, String) {
    move |value| (Id::at(&value[key]), text(&value["name"]))
}

impl File {
    /// `None` for a tree that is neither a game system nor a catalogue.
    pub fn of(tree: &Value) -> Option<Self> {
        let top = tree.get("catalogue").or(tree.get("gameSystem"))?;
        let costs = each(top, &["costTypes"], named("id")).into_iter();
        Some(Self {
            id: Id::at(&top["id"]),
            name: text(&top["name"]),
            is_library: is_true(&top["library"]) || tree.get("gameSystem").is_some(),
            roots: each(top, &["selectionEntries", "entryLinks"], Node::of),
            shared: each(top, &["sharedSelectionEntries", "sharedSelectionEntryGroups"], Node::of),
            shared_infos: each(top, &["sharedProfiles", "sharedRules", "sharedInfoGroups", "rules"], Info::of),
            categories: each(top, &["categoryEntries"], named("id")),
            links: each(top, &["catalogueLinks"], named("targetId")),
            points: costs.filter(|(_, name)| POINTS.contains(&name.as_str())).map(|(id, _)| id).collect(),
        })
    }
}

impl Node {
    fn of(node: &Value) -> Self {
        let cost = children(node, "costs").iter().find(|cost| POINTS.contains(&raw(&cost["name"]).trim()));
        let limits = children(node, "constraints")
            .iter()
            .filter(|it| it["field"] == "selections" && !is_true(&it["percentValue"]));
        let limit = |limit: &Value| Constraint {
            id: Id::at(&limit["id"]),
            is_least: limit["type"] == "min",
            scope: Id::at(&limit["scope"]),
            value: number(&limit["value"]).unwrap_or(-1.0) as i32,
        };
        Self {
            id: Id::at(&node["id"]),
            name: text(&node["name"]),
            kind: ["unit", "model", "upgrade"].into_iter().find(|kind| node["type"] == *kind),
            target: node.get("targetId").map(Id::at),
            is_hidden: is_true(&node["hidden"]),
            usual: plain(&node["defaultAmount"])
                .split(',')
                .filter_map(|count| count.trim().parse::<u8>().ok())
                .map(u32::from)
                .collect(),
            default_child: node.get("defaultSelectionEntryId").map(Id::at),
            points: cost.and_then(|cost| number(&cost["value"])).map(|points| points.round() as i32),
            categories: each(node, &["categoryLinks"], named("targetId")),
            constraints: limits.map(limit).collect(),
            modifiers: Modifier::all_of(node, &[]),
            infos: Info::all_of(node),
            children: each(node, &["selectionEntries", "entryLinks", "selectionEntryGroups"], Self::of),
        }
    }
}

impl Modifier {
    /// Those of its groups too, which are under the `outer` conditions. One that changes something else than its owner
    /// is left out: it is how wargear gives its bonus, and that is read from the wargear's ability.
    fn all_of(node: &Value, outer: &[Condition]) -> Vec<Self> {
        let conditions = |own: &Value| [outer, &Condition::all_of(own)].concat();
        let own = children(node, "modifiers").iter().filter(|it| it.get("affects").is_none() && it["field"] != "name");
        let own = own.map(|modifier| Self {
            does: plain(&modifier["type"]),
            field: Id::at(&modifier["field"]),
            value: plain(&modifier["value"]),
            argument: modifier.get("arg").or(modifier.get("join")).map(plain),
            when: Condition::All(conditions(modifier)),
            for_each: children(modifier, "repeats").first().map(Query::of),
        });
        let has_any = |group: &&Value| {
            children(group, "modifiers").iter().any(|it| it["field"] != "name") || group.get("modifierGroups").is_some()
        };
        let grouped =
            children(node, "modifierGroups").iter().filter(has_any).flat_map(|it| Self::all_of(it, &conditions(it)));
        own.chain(grouped).collect()
    }
}

impl Condition {
    fn all_of(node: &Value) -> Vec<Self> {
        let own = each(node, &["conditions"], |it| Self::Is(plain(&it["type"]), Query::of(it)));
        let groups = each(node, &["conditionGroups"], |group| match raw(&group["type"]) {
            "and" => Self::All(Self::all_of(group)),
            "or" => Self::Any(Self::all_of(group)),
            _ => Self::Any(Vec::new()),
        });
        // These count other units of the force.
        let local = each(node, &["localConditionGroups"], |_| Self::Any(Vec::new()));
        own.into_iter().chain(groups).chain(local).collect()
    }
}

impl Query {
    fn of(query: &Value) -> Self {
        Self {
            scope: Id::at(&query["scope"]),
            child: Id::at(&query["childId"]),
            value: number(&query["value"]).unwrap_or(0.0) as u32,
            is_of_selections: query["field"] == "selections",
            is_deep: is_true(&query["includeChildSelections"]),
        }
    }
}

impl Info {
    fn all_of(node: &Value) -> Vec<Self> {
        each(node, &["profiles", "rules", "infoGroups", "infoLinks"], Self::of)
    }

    fn of(info: &Value) -> Self {
        let cell =
            |cell: &Value| (Id::at(&cell["typeId"]), plain(&cell["name"]), plain(&cell["$text"]).trim().to_owned());
        let body = match (info.get("targetId"), info.get("typeName"), info.get("description")) {
            (Some(target), ..) => Body::Link(Id::at(target)),
            (_, Some(kind), _) => Body::Profile(plain(kind), each(info, &["characteristics"], cell)),
            (.., Some(description)) => Body::Rule(plain(description)),
            _ => Body::Group(Self::all_of(info)),
        };
        // A rule's number, as that of Feel No Pain, is put after its name by its link.
        let appended =
            children(info, "modifiers").iter().filter(|it| it["field"] == "name" && Condition::all_of(it).is_empty());
        let name = appended.fold(text(&info["name"]), |name, modifier| match raw(&modifier["type"]) {
            "append" => format!("{name} {}", text(&modifier["value"])),
            "set" => text(&modifier["value"]),
            _ => name,
        });
        Self {
            id: Id::at(&info["id"]),
            name,
            is_hidden: is_true(&info["hidden"]),
            modifiers: Modifier::all_of(info, &[]),
            body,
        }
    }
}
