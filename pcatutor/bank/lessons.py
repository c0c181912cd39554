"""The lessons that problems belong to: each one's notebook name and title."""

LESSONS = (
    ("00-start-here", "Start here"),
    ("01-projection", "Projection"),
    ("02-centering-and-scaling", "Centering and scaling"),
    ("03-variance-and-residuals", "Variance and residuals"),
    ("04-lagrange-and-eigenvectors", "Lagrange and eigenvectors"),
    ("05-more-components", "More components"),
    ("06-reconstruction", "Reconstruction"),
    ("07-destandardization", "Destandardization"),
    ("08-choosing-k", "Choosing k"),
    ("09-loadings-and-biplots", "Loadings and biplots"),
    ("10-svd-and-libraries", "The SVD and libraries"),
    ("11-images-and-denoising", "Images and denoising"),
    ("12-when-pca-misleads", "When PCA misleads"),
    ("13-your-own-data", "Your own data"),
)
