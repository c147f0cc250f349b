//! Compares what a release did with what this build does.

use serde_json::Value;

const SHOWN_CHARS: usize = 300;

/// Where `now` departs from `pinned`, each place under the heading `subject`. New keys are no departure.
pub fn between(subject: &str, pinned: &Value, now: &Value) -> Option<String> {
    let mut places = Vec::new();
    compare("", pinned, now, &mut places);
    (!places.is_empty()).then(|| format!("{subject}\n{}", places.join("\n")))
}

fn compare(path: &str, pinned: &Value, now: &Value, places: &mut Vec<String>) {
    match (pinned, now) {
        (Value::Object(pinned), Value::Object(now)) => {
            for (key, value) in pinned {
                match now.get(key) {
                    Some(now) => compare(&format!("{path}.{key}"), value, now, places),
                    None => places.push(format!("    {path}.{key}: was {}, is gone", shown(value))),
                }
            }
        }
        (Value::Array(pinned), Value::Array(now))
            if pinned.len() == now.len() && pinned.iter().all(Value::is_object) =>
        {
            for (index, (pinned, now)) in pinned.iter().zip(now).enumerate() {
                compare(&format!("{path}[{index}]"), pinned, now, places);
            }
        }
        _ if pinned == now => {}
        _ => places.push(format!("    {path}: was {}, is {}", shown(pinned), shown(now))),
    }
}

fn shown(value: &Value) -> String {
    value.to_string().chars().take(SHOWN_CHARS).collect()
}

#[test]
fn only_a_new_key_is_no_difference() {
    use serde_json::json;

    let pinned = json!({"mean": "7", "goal": null, "moves": [{"value": "1"}], "faces": ["1", "2"]});
    let grown = json!({"mean": "7", "goal": null, "moves": [{"value": "1", "id": 4}], "faces": ["1", "2"], "new": 1});
    assert_eq!(between("2d6", &pinned, &grown), None);
    let changed = json!({"mean": "8", "moves": [{"value": "2"}], "faces": ["1", "2", "3"]});
    let report = r#"2d6
    .mean: was "7", is "8"
    .goal: was null, is gone
    .moves[0].value: was "1", is "2"
    .faces: was ["1","2"], is ["1","2","3"]"#;
    assert_eq!(between("2d6", &pinned, &changed).unwrap(), report);
}
