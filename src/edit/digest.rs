//! The digest of the language rules. It is the only one that the game does not start without.

use std::sync::Arc;

use crate::format::ini::{DIGEST, Draft};
use crate::model::game::Layer;

/// Puts the right digest into the draft of a layer that needs one.
pub(super) fn sign(layer: &Layer, draft: &mut Draft) {
    let needs_digest = layer.id.spec().is_signed && layer.document.has_header();
    if !needs_digest || layer.document.has_valid_digest() {
        return;
    }
    let mut keys = layer.source.entries(DIGEST).map(|entry| entry.key);
    draft.set(DIGEST, keys.next().unwrap_or("1"), &layer.document.expected_digest());
    for key in keys {
        draft.remove(DIGEST, key);
    }
}

/// The layer with a correct digest, if it needs one.
pub fn signed(layer: Layer) -> Layer {
    let mut draft = Draft::new(layer.source.clone());
    sign(&layer, &mut draft);
    if draft.splices().is_empty() { layer } else { layer.with_source(Arc::new(draft.finish())) }
}
