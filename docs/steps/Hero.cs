namespace Game;

public class Hero
{
    public float Speed { get; set; }

    public void Jump() => Jump(2);

    /// <summary>Leaves the ground.</summary>
    public void Jump(float height) => Speed = MathF.Sqrt(20 * height);
}
