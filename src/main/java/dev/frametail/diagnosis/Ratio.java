package dev.frametail.diagnosis;

/** One sum over another, of the pairs that have a value. */
public final class Ratio {
    private double parts;
    private double wholes;
    private double offered;

    static Ratio of(FrameValues part, FrameValues whole, int count) {
        Ratio ratio = new Ratio();
        for (int i = 0; i < count; i++) {
            ratio.add(part.at(i), whole.at(i));
        }
        return ratio;
    }

    public void add(double part, double whole) {
        offered += whole;
        if (!Double.isNaN(part)) {
            parts += part;
            wholes += whole;
        }
    }

    /** NaN if no pair had a value. */
    public double value() {
        return parts / wholes;
    }

    /** NaN unless the pairs with a value make up this share of all. */
    double valueIfCovered(double leastShare) {
        return wholes >= leastShare * offered ? value() : Double.NaN;
    }
}
