//! `options`: what the CnCNet client's lobby offers.

use serde_json::{Value, json};

use super::Reply;
use super::arguments::NO_LOBBY;
use crate::model::game::{Game, LayerId, Lobby, LobbyOption, Mode};
use crate::workspace::Workspace;

pub(super) fn options(workspace: &Workspace, reply: &mut Reply) {
    let game = &workspace.analysis().game;
    match &game.lobby {
        Some(lobby) => reply.give(|| as_json(game, lobby), || for_people(game, lobby)),
        None => reply.give(|| as_json(game, &Lobby::default()), || NO_LOBBY.into()),
    }
}

fn played_mode<'a>(game: &Game, lobby: &'a Lobby) -> Option<&'a str> {
    Some(&lobby.game_mode(&game.lobby_choice, game.map_layer())?.name)
}

fn value_of<'a>(game: &Game, lobby: &Lobby, option: &'a LobbyOption) -> &'a str {
    &option.items[lobby.item(option, &game.lobby_choice, game.map_layer())].label
}

fn is_forced(game: &Game, lobby: &Lobby, option: &LobbyOption) -> bool {
    lobby.forced_item(option, &game.lobby_choice, game.map_layer()).is_some()
}

fn file_names<'a>(game: &'a Game, option: &LobbyOption) -> Vec<&'a str> {
    let numbers = option.items.iter().filter_map(|item| item.file);
    numbers.map(|number| game.name(LayerId::Lobby(number))).collect()
}

fn as_json(game: &Game, lobby: &Lobby) -> Value {
    let option_json = |option: &LobbyOption| {
        json!({
            "id": option.id,
            "label": option.label,
            "value": value_of(game, lobby, option),
            "values": option.items.iter().map(|item| &*item.label).collect::<Value>(),
            "forced": is_forced(game, lobby, option),
            "mode": option.mode.to_string(),
            "files": file_names(game, option),
        })
    };
    json!({
        "game_modes": lobby.game_modes.iter().map(|mode| &*mode.name).collect::<Value>(),
        "game_mode": played_mode(game, lobby),
        "options": lobby.options.iter().map(option_json).collect::<Value>(),
    })
}

fn for_people(game: &Game, lobby: &Lobby) -> String {
    let mut lines = vec!["Game modes".to_owned()];
    for mode in &lobby.game_modes {
        let is_played = played_mode(game, lobby) == Some(&mode.name);
        lines.push(format!("  {}{}", mode.name, if is_played { " (chosen)" } else { "" }));
    }
    lines.push("Options that merge a file".into());
    for option in &lobby.options {
        let setting = format!("{}={}", option.id, value_of(game, lobby, option));
        let mut line = format!("  {setting:<28} {:<24} ", option.label);
        if option.is_check_box {
            line += &file_names(game, option).concat();
        } else {
            line += &option.items.iter().map(|item| &*item.label).collect::<Vec<_>>().join(" | ");
        }
        if option.mode == Mode::Campaign {
            line += " (for missions)";
        }
        if is_forced(game, lobby, option) {
            line += " (forced by the map or the game mode)";
        }
        lines.push(line);
    }
    lines.join("\n")
}
