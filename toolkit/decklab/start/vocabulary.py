"""What designers call their columns, types and keywords. Each list has the likeliest first."""

from decklab.model.headers import header_key


def _keys(words: str) -> tuple[str, ...]:
    return tuple(map(header_key, words.split(",")))


def _by_word(table: dict[str, str]) -> dict[str, str]:
    return {key: meaning for meaning, words in table.items() for key in _keys(words)}


HEADERS = {
    "cost": _keys(
        "mana cost, casting cost, cost, mana, energy, energy cost, ink cost, ink, gold, gold cost,"
        "coins, price, cmc, mana value, custo, coste, costo, custo de mana, coste de mana,"
        "costo de mana, energia, oro, ouro"
    ),
    "attack": _keys(
        "attack, atk, att, power, pow, strength, str, might, damage, dmg, ataque, atq, fuerza,"
        "forca, poder, dano"
    ),
    "health": _keys(
        "health, hp, toughness, willpower, life, hit points, vida, salud, saude, pv, resistencia"
    ),
    "defense": _keys("defense, defence, def, defensa, defesa"),
    "pair": _keys("p/t, power/toughness, attack/health, atk/hp, atk/def, stats, f/r, p/r"),
    "points": _keys("lore, points, victory points, vp, fame, glory, prestige, puntos, pontos"),
    "faction": _keys(
        "faction, class, colour, color, colours, colors, ink, ink color, ink colour, guild, clan,"
        "house, faccion, faccao, clase, classe, cor, cores"
    ),
    "label": _keys("element, attribute, race, species, school, elemento, atributo, raza, raca"),
    "keywords": _keys("keywords, keyword, palabras clave, palavras-chave"),
    "text": _keys(
        "effect, effects, text, rules, rules text, effect text, oracle text, body text, ability,"
        "abilities, ability text, description, efecto, efectos, efeito, efeitos, texto, habilidad,"
        "habilidades, habilidade, descripcion, descricao"
    ),
    "quantity": _keys("qty, quantity, count, copies, amount, cantidad, quantidade, qtd, copias"),
}
# What is left of "Mana Cost" without these names the resource.
COST_WORDS = _keys("cost, casting, price, cmc, value, custo, coste, costo, de")
NEUTRAL = _keys("neutral, none, any, all, colourless, colorless, neutro, neutra, incolor, incoloro")

# Whether a type fights is told by its numbers, and not by its name.
TYPES = _by_word(
    {
        "token": "token, ficha",
        "land": "land, resource, tierra, terreno, recurso",
        "hero": "hero, leader, commander, heroe, heroi, lider",
        "trap": "trap, secret, trampa, armadilha, secreto, segredo",
        "gear": "equipment, equip, weapon, aura, attachment, gear, equipo, equipamento, arma",
        "quick": "instant, trick, reaction, interrupt, instantaneo, instantanea",
        "lasting": "creature, minion, monster, unit, character, ally, artifact, enchantment, item,"
        "location, building, structure, relic, planeswalker, criatura, monstruo, monstro, unidad,"
        "unidade, personaje, personagem, artefacto, artefato, encantamiento, encantamento",
        "once": "spell, sorcery, action, event, hechizo, conjuro, feitico, magia, accion, acao",
    }
)

# In a meaning, {self} is the keyword's own name, and {stopped} is "blocked" or "attacked".
FLYING = "always: cannot be {stopped} by enemies without {self}"
GUARD = "always: guard"
NOT_AT_PLAYERS = "; attacks that is a player if self is new: cancel"
REACH = _keys("reach, alcance")
KEYWORDS = _by_word(
    {
        GUARD: "taunt, guard, bodyguard, provoke, provocar, guardia, guarda",
        FLYING: "flying, evasive, volar, vuela, voar",
        "always: can attack at once": "haste, charge, prisa, cargar, carga, impeto, investida",
        f"always: can attack at once{NOT_AT_PLAYERS}": "rush",
        "always: can attack twice": "windfury, viento furioso, furia dos ventos",
        "always: pierce": "trample, pierce, piercing, breakthrough, overwhelm, arrollar, atropelar",
        "always: strikes first": "first strike, dana primero, iniciativa",
        "always: stays ready": "vigilance, vigilancia",
        "always: cannot attack": "defender, can't attack, cannot attack, defensor",
        "always: cannot block": "can't block, cannot block",
        "always: cannot be blocked": "unblockable, can't be blocked",
        "always: cannot be chosen": "hexproof, antimaleficio",
        "always: cannot be destroyed": "indestructible, indestrutivel",
        "always: quick": "flash, destello, lampejo",
        "always: cannot be attacked, cannot be chosen; attacks: remove self {self}": "stealth,"
        "sigilo, furtividade",
        "would take damage: prevent all, remove self {self}": "divine shield, shield, barrier,"
        "escudo divino, escudo",
        "would take damage: prevent N": "armor, armour, resist, armadura",
        "would deal damage by attack: increase N": "challenger",
        "deals damage: heal amount": "lifesteal, lifelink, drain, vinculo vital, robo de vida,"
        "roubo de vida, roubar vida, vinculo com a vida",
        "deals damage: destroy trigger": "deathtouch, poisonous, lethal, deadly, toque mortal,"
        "toque mortifero, venenoso, veneno",
    }
)
# Two words that begin with one of these are a sentence, as "Draw 2" is.
OPENERS = _keys(
    "draw, deal, gain, heal, lose, destroy, discard, summon, add, restore, give, choose, no, roba,"
    "gana, cura, inflige, destruye, descarta, compre, ganhe, cure, cause, destrua, descarte,"
    "it, this, you, when, if, also, otherwise, then"
)

# By their symbols in a cost. The first word names the colour.
COLOURS = {
    "W": _keys("white, plains, blanco, branco, llanura, planicie"),
    "U": _keys("blue, island, azul, isla, ilha"),
    "B": _keys("black, swamp, negro, preto, pantano"),
    "R": _keys("red, mountain, rojo, vermelho, montana, montanha"),
    "G": _keys("green, forest, verde, bosque, floresta"),
}
