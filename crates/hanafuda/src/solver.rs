//! Vertex geography on the cards, solved as a flow between ranks and colours.
//!
//! Join two cards of different hands if they share a rank or a colour. An opening wins exactly
//! when every maximum matching covers it. Call ranks and colours hubs, and sit each card at one
//! of its two: cards at the same hub pair off, so a matching is a seating. A hub's excess is its
//! Alice cards minus its Shinobu cards, and reseating a card carries one unit of excess between
//! its hubs. Once as much excess as possible has cancelled, a card of Alice's can be left out
//! exactly when the remaining excess can reach both its hubs.

pub struct Deal {
    pub ranks: u32,
    pub colours: u32,
    pub alices_count: usize,
    /// `[rank, colour]`, both counted from 1, with Alice's cards first.
    pub cards: Vec<[u32; 2]>,
}

/// For each of Alice's cards, whether opening with it wins. The cards are overwritten with arcs.
pub fn winning_openings(deal: &mut Deal) -> impl Iterator<Item = bool> + '_ {
    // Every card starts at its rank.
    let mut excess = vec![0; (deal.ranks + deal.colours + 1) as usize];
    let (alices, shinobus) = deal.cards.split_at_mut(deal.alices_count);
    for card in alices {
        let [rank, colour] = *card;
        excess[rank as usize] += 1;
        *card = [rank, deal.ranks + colour];
    }
    for card in shinobus {
        let [rank, colour] = *card;
        excess[rank as usize] -= 1;
        *card = [deal.ranks + colour, rank];
    }
    let routing = flow::route_units(excess, &mut deal.cards);
    let alices = deal.cards[..deal.alices_count].iter();
    alices.map(move |&[a, b]| !(routing.surplus_reaches(a) & routing.surplus_reaches(b)))
}
