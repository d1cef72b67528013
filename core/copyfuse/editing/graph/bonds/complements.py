"""The words that are not complete without a phrase after them. All are lemmas."""

from copyfuse.text.word_lists import word_set

# For each preposition, the verbs that mean something else, or nothing, without it.
GOVERNED = {
    "about": word_set("bring care come complain forget go hear know learn set talk think worry"),
    "across": word_set("come cut stumble"),
    "after": word_set("go look model name take"),
    "against": word_set(
        "advise argue campaign come decide discriminate go guard pit rule side turn vote warn weigh"
    ),
    "as": word_set(
        """act cite class classify come count define depict describe dismiss double emerge hail
        identify know label list name pose portray present qualify rank rate recognise recognize
        refer regard see serve think treat use view work"""
    ),
    "at": word_set("aim direct estimate glance hint look point price put stand stare target value"),
    "behind": word_set("fall lag put throw"),
    "by": word_set(
        """abide accompany back cause characterise characterize come dominate drive follow fuel fund
        govern head hit inspire join lead mark mean motivate operate own power precede prompt
        represent run spark stand support surround survive trigger"""
    ),
    "for": word_set(
        """account aim allow appeal apply argue arrange ask bid blame brace call campaign care
        compensate design fall go head hope intend know leave long look make mean mistake opt pass
        pave pay plan plead poise prepare press provide push qualify run schedule search serve set
        settle speak stand strive substitute swap vote vouch wait wish"""
    ),
    "from": word_set(
        """abstain arise ban bar benefit block come date derive deter differ discourage distinguish
        emerge exclude exempt hail hear keep make originate prevent prohibit protect range recover
        refrain remove resign result save separate stem stop suffer take vary withdraw"""
    ),
    "in": word_set(
        """base believe consist culminate engage implicate include indulge interest invest involve
        justify lie live locate major participate put reside result situate specialise specialize
        succeed"""
    ),
    "of": word_set(
        """accuse acquit approve clear compose consist convict deprive die dispose dream hear inform
        know make remind rid rob speak strip suspect think warn"""
    ),
    "on": word_set(
        """act agree base bet blame build call capitalise capitalize center centre comment
        concentrate count decide depend draw dwell embark feed focus go hinge impose insist lean
        live model pick prey put reflect rely rest settle spend take touch turn work"""
    ),
    "over": word_set("get preside take"),
    "through": word_set("come get go live pass put run"),
    "to": word_set(
        """add adhere admit agree amount appeal apply attach attribute belong bring cling come
        commit compare condemn confess confine connect contribute convert correspond date dedicate
        devote entitle equate expose extend get give go hand happen introduce lead leave liken limit
        link listen look lose move object occur offer oppose owe pertain plead point put react
        reduce refer relate resort respond restrict revert sentence speak step stick subject
        succumb switch take talk tie turn yield"""
    ),
    "under": word_set("come fall go place put"),
    "with": word_set(
        """agree associate charge coincide collide combine come compare compete comply confuse
        connect contrast cope credit deal diagnose disagree end equip face fill go grapple interfere
        leave link live meet merge pack part present provide replace share side speak stick struggle
        supply talk team work"""
    ),
}
# With no object, these need something after them: "lives in Leeds", "lasted until dawn".
NEVER_BARE = word_set(
    """act aim appear base be bear become behave belong bring build call carry come compare consider
    date design do draw drive expect face fare feel find follow get give go grow head hold include
    keep know last lead lean lie live locate look make mean move occur pass place point pull put
    range rank reach regard remain reside run schedule see seem send serve set sit situate sound
    speak spend stand stay stretch take tend think throw travel treat turn use view walk work
    write"""
)
# Even with an object, these need a where or a how: "put the plan on hold".
SETTING = word_set("cast insert keep lay leave place plunge pour put set treat")
MOVING = word_set("bring carry drag draw drive force get hand lead pull push send take throw turn")
LIGHT_VERBS = word_set("ask call get hold leave live make meet pass provide run serve speak take")
# Nouns that the name before them turns into a name: "the Ruhr valley".
NAMED = word_set(
    """area border branch campus coast county district family island neighborhood neighbourhood
    province region river state suburb valley"""
)
# Verbs of change, whose point is the new level or the size of the step.
CHANGING = word_set(
    """boost climb cut decline decrease double drop expand extend fall gain grow halve increase jump
    lift lower plummet plunge raise reduce rise shrink sink slash slide slip slump soar surge swell
    triple tumble"""
)
# Adverbs that are really part of the verb.
PARTICLES = word_set(
    """aboard about abroad across ahead along apart around ashore aside away back behind down
    forth forward forwards here home in off on out over there through together under underway up"""
)
# Nouns that say little until "of" says of what.
RELATIONAL = word_set(
    """act age amount anniversary aspect benefit board capital cause center centre chain chair
    chairman chairwoman chance charge chief choice class collection condition content control copy
    cost count creation danger date deal death degree deputy development director editor effect era
    evidence example exception extent fact father favor favour fear feature feeling field follower
    form founder friend group height history home hour idea image impact importance issue item
    leader length level likelihood line list loss matter measure member method minister model moment
    mother name nature notion number offence offense origin owner period picture place point
    possibility presence president price principle probability problem process product professor
    promise proof prospect purpose quality question rate result return rise risk role round scale
    scene secretary section sense shortage sight sign site size spread stage standard start state
    story style sum support supporter suspicion symbol system target term thing threat time value
    version victim view volume way word"""
)
# Nouns that only measure out, or point at, what follows "of".
PARTITIVE = word_set(
    """absence advantage array back basis batch beginning behalf bit bottom brink bulk bunch case
    category combination consequence core couple course crowd cup day dozen east edge element end
    face fraction front glass half handful head heart host hundred kind lack light lot majority
    means middle million minority mix mixture month north outskirt pair part percent percentage
    piece pile plenty portion proportion quantity quarter range region rest row series set share
    side sort source south spite stream string subject third thousand tonne top total type use
    variety verge wake wave week west worth year"""
)
# Nouns that say little until any modifier says which.
EMPTY = word_set(
    """amount anyone anything area aspect basis case circumstance condition degree element event
    everyone everything extent fact factor fashion form issue kind level manner matter means moment
    move nothing number one part people period person place point position reason role sense
    situation someone speed pace something sort stage state stuff term thing those time type way"""
)
# Nouns whose sense lies in the preposition that follows: "access to", "a ban on".
GOVERNING_NOUNS = {
    "about": word_set("concern doubt fear information question"),
    "as": word_set("job position reputation role status"),
    "for": word_set(
        "bid call case demand need plan reason request responsibility room support way"
    ),
    "in": word_set(
        """advance change confidence cut decline decrease drop fall growth improvement increase
        interest leader part place reduction rise role shift stake surge"""
    ),
    "on": word_set("attack ban curb effect emphasis eye focus impact influence limit pressure tax"),
    "to": word_set(
        """access addition alternative answer approach attention blow change commitment contribution
        damage end home host key link opposition reaction reference relation response return right
        rise solution thank thanks threat tribute visit way"""
    ),
    "with": word_set(
        "battle connection contact contract contrast deal line link problem relationship touch"
    ),
}
# Modifiers that work like "the" or "more", and do not merely describe.
POINTING = word_set(
    """another certain different enough equal few fewer final first former further last latter
    least less little many more most much next only opposite other previous same second
    several similar single sole such third total"""
)
