//! `table`: the types of one kind and their values, as CSV.

use serde_json::{Map, Value, json};

use super::CommandError;
use super::arguments::TableArguments;
use super::reply::Reply;
use crate::insight::table::{Dialect, RowFilter, TableColumn, table_of, table_rows, to_text};

pub(super) fn table(arguments: &TableArguments, reply: &mut Reply) -> Result<(), CommandError> {
    let TableArguments { game, kind, keys } = arguments;
    let analysis = game.open()?.analysis();
    let mut columns = Vec::new();
    for name in keys {
        columns.push(TableColumn::called(analysis.engine(), *kind, name.trim())?);
    }
    if keys.is_empty() {
        columns = TableColumn::usual(analysis.engine(), *kind);
    }
    let rows = table_rows(analysis.rules(), *kind, &RowFilter::default());
    let table = table_of(analysis, &rows, &columns);
    let text = to_text(&table, Dialect::Commas)?;
    reply.give(|| as_json(&table), || text);
    Ok(())
}

fn as_json(table: &[Vec<String>]) -> Value {
    let names = &table[0][1..];
    let mut rows = Vec::new();
    for row in &table[1..] {
        let values: Map<String, Value> =
            names.iter().cloned().zip(row[1..].iter().map(|text| json!(text))).collect();
        rows.push(json!({ "id": row[0], "values": values }));
    }
    json!({ "keys": names, "rows": rows })
}
