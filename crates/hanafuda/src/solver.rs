//! Vertex geography on the cards, solved as a flow between ranks and colours.
//!
//! Join two cards of different hands if they share a rank or a colour. An opening wins exactly
//! when every maximum matching covers it (Fraenkel, Scheinerman and Ullman, "Undirected edge
//! geography", 1993).
//!
//! Call ranks and colours hubs, and sit each card at one
//! of its two: cards at the same hub pair off, so a matching is a seating. A hub's excess is its
//! Alice cards minus its Shinobu cards, and reseating a card carries one unit of excess between
//! its hubs. Once as much excess as possible has cancelled, a card of Alice's can be left out
//! exactly when the remaining excess can reach both its hubs.

use flow::Node;

/// Both hands.
#[derive(Clone)]
pub struct Deal<Hub> {
    /// The highest rank that a card may have.
    pub ranks: u32,
    /// The highest colour that a card may have.
    pub colours: u32,
    /// How many of the cards are Alice's.
    pub alices_count: usize,
    /// `[rank, colour]`, both counted from 1, with Alice's cards first.
    pub cards: Vec<[Hub; 2]>,
}

/// For each of Alice's cards, whether opening with it wins. The cards are overwritten with arcs.
pub fn winning_openings<Hub: Node>(deal: &mut Deal<Hub>) -> impl Iterator<Item = bool> + '_ {
    let ranks = deal.ranks as usize;
    let colour_hub = |colour: Hub| Hub::new(ranks + colour.index());
    // Every card starts at its rank.
    let mut excess = vec![0; 1 + ranks + deal.colours as usize];
    let (alices, shinobus) = deal.cards.split_at_mut(deal.alices_count);
    for card in alices {
        let [rank, colour] = *card;
        excess[rank.index()] += 1;
        *card = [rank, colour_hub(colour)];
    }
    for card in shinobus {
        let [rank, colour] = *card;
        excess[rank.index()] -= 1;
        *card = [colour_hub(colour), rank];
    }
    let routing = flow::route_units(excess, &mut deal.cards);
    let is_reached = move |hub: Hub| routing.surplus_reaches(hub.index() as u32);
    deal.cards[..deal.alices_count].iter().map(move |&[a, b]| !(is_reached(a) & is_reached(b)))
}
