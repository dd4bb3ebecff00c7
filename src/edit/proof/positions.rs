//! What a reference by position needs in order to go on meaning the same.

use super::Proof;
use super::fates::Fate;
use super::findings::Findings;
use super::link::Link;
use super::renumber::{Renumbering, Round};
use crate::engine::{AiKind, Kind, ObjectKind, Packed, start_position_of_number};
use crate::format::ini::value;
use crate::model::analysis::Referent;
use crate::model::references::Counting;
use crate::model::scripting::Naming;

/// A longer number in a map's action is read as an ID.
const LAST_SHORT_POSITION: usize = 99;

/// The text with which a link finds `wanted`, if there is one.
fn position_text(link: &Link<'_>, counting: Counting, wanted: Referent<'_>) -> Option<String> {
    let position = wanted.position();
    match counting {
        Counting::FromZero => {
            let means_a_player = wanted.kind() == ObjectKind::Type(Kind::Country)
                && start_position_of_number(position as i32).is_some();
            if means_a_player { None } else { Some(position.to_string()) }
        }
        Counting::FromOne => Some((position + 1).to_string()),
        Counting::WithSelector => {
            let old = Packed::of(value::decimal(link.text()));
            Some(Packed { position, ..old }.argument().to_string())
        }
        Counting::Short => {
            // No later edit can shift an ID. A tag's, though, would create it early and shift others.
            let can_use_id = Naming::of(wanted.id()) == Naming::Id;
            let prefers_id = can_use_id && wanted.kind() != ObjectKind::Ai(AiKind::Tag);
            if position <= LAST_SHORT_POSITION && !prefers_id {
                Some(position.to_string())
            } else if can_use_id {
                Some(wanted.id().to_string())
            } else {
                None
            }
        }
    }
}

/// The object that a link has to find after the change.
fn successor<'a>(link: &Link<'a>, fate: Option<&Fate>) -> Option<Referent<'a>> {
    let find = |id: &str| link.trial.new.find(link.target.kind(), id);
    match fate {
        Some(Fate::Removed) => None,
        Some(Fate::Replaced(id)) => find(id),
        // The old ID counts until the rename has reached the registry.
        Some(Fate::Renamed(id)) => find(id).or_else(|| find(link.target.id())),
        Some(Fate::Moved) | None => find(link.target.id()),
    }
}

impl Proof<'_> {
    pub(super) fn keep_position(
        &self,
        link: &Link<'_>,
        counting: Counting,
        findings: &mut Findings,
    ) {
        let target = link.target;
        // A map can only add to the end of a list, except that its teams reorder the scripts.
        let depends_on_map = target.created().is_some_and(|loc| loc.layer.is_map())
            || target.kind() == ObjectKind::Ai(AiKind::Script);
        if link.trial.is_below_map(link.layer) && !depends_on_map {
            return;
        }
        let fate = link.fate(findings);
        let Some(wanted) = successor(link, fate) else {
            if fate.is_none()
                && let Referent::Type(object) = target
            {
                self.keep_alive(link.trial, object, findings);
            }
            link.report_broken(findings);
            return;
        };
        let mut text = None;
        if link.found().is_none_or(|found| found.position() != wanted.position()) {
            text = position_text(link, counting, wanted);
            if text.is_none() {
                link.report_broken(findings);
                return;
            }
        }
        if link.is_emptied(wanted) {
            link.report_broken(findings);
        }
        findings.numbers.push(Renumbering {
            spot: link.spot(),
            text,
            target: wanted.id().clone(),
            occasion: link.trial.occasion.clone(),
            round: self.round_for(link),
        });
    }

    /// `None` for a line of the whole mod that only one map's change has put wrong.
    fn round_for(&self, link: &Link<'_>) -> Option<Round> {
        let layer = link.layer;
        if link.trial.is_below_map(layer) && self.shift.first_moved(link.target.kind()).is_none() {
            return None;
        }
        let bases = layer.bases().len();
        if layer.id.is_map() && bases > 0 && layer.place(link.reference.line).path != layer.path {
            return Some(Round::Overrides { bases });
        }
        Some(Round::OwnLines)
    }
}
